import { wordsOf } from "../../../catalogue/core/index.ts";
import { qualified } from "../dialect.ts";

/** Importing these does nothing but load them. What their members do is listed apart. */
export const harmlessModules = (): Set<string> =>
  new Set(
    wordsOf(`abc argparse array ast asyncio base64 binascii bisect builtins bz2 calendar cmath codecs collections
      collections.abc concurrent concurrent.futures configparser contextlib copy csv ctypes dataclasses datetime decimal
      difflib dis email enum errno fileinput fnmatch fractions functools gc getpass glob gzip hashlib heapq hmac html http
      http.client importlib importlib.metadata importlib.util inspect io ipaddress itertools json keyword locale logging
      lzma math mimetypes multiprocessing numbers operator os os.path pathlib pickle pkgutil platform plistlib pprint
      queue random re secrets shlex shutil signal site socket sqlite3 ssl statistics string struct subprocess sys
      sysconfig tarfile tempfile textwrap threading time timeit tokenize tomllib traceback types typing unicodedata
      unittest urllib urllib.error urllib.parse urllib.request uuid venv warnings xml xml.etree xml.etree.ElementTree
      zipfile zlib zoneinfo
      aiohttp boto3 bs4 click cryptography cv2 django fastapi flask httpx jinja2 jsonschema lxml matplotlib numpy
      numpy.linalg numpy.random openpyxl packaging pandas PIL PIL.Image pip polars psutil psycopg2 pyarrow pydantic pytest
      requests requests.exceptions scipy setuptools sklearn sqlalchemy sympy tensorflow toml tomli torch torch.cuda
      torch.version torchvision transformers urllib3 yaml`),
  );

/** Listed one by one, because a module also holds the modules that it imported. */
export const pureMembers = (): Set<string> =>
  qualified({
    ".": `abs all any ascii bin bool bytearray bytes chr complex divmod float format hash hex id iter max min next object
      oct ord pow round slice sum Ellipsis NotImplemented Exception BaseException StopIteration KeyboardInterrupt
      SystemExit Warning __name__`,
    ast: "parse dump literal_eval walk unparse iter_child_nodes get_docstring get_source_segment iter_fields FunctionDef AsyncFunctionDef ClassDef Import ImportFrom Call Name Assign AnnAssign Attribute Constant Expr Return Raise If For While With Try Lambda",
    base64: "b64encode urlsafe_b64encode b32encode b32decode b16encode b16decode b85encode b85decode",
    binascii: "hexlify crc32 b2a_hex b2a_base64",
    bisect: "bisect bisect_left bisect_right",
    calendar: "isleap monthrange weekday month timegm month_name day_name",
    codecs: "encode decode",
    collections: "Counter OrderedDict defaultdict deque namedtuple",
    configparser: "ConfigParser RawConfigParser",
    copy: "copy deepcopy",
    csv: "reader DictReader Sniffer writer DictWriter field_size_limit",
    datetime: "date datetime time timedelta timezone",
    decimal: "Decimal getcontext",
    difflib: "unified_diff ndiff context_diff SequenceMatcher get_close_matches",
    enum: "Enum IntEnum Flag auto",
    fnmatch: "fnmatch fnmatchcase filter translate",
    fractions: "Fraction",
    getpass: "getuser",
    "gzip zlib bz2 lzma": "compress decompress crc32 adler32",
    hashlib: "md5 sha1 sha224 sha256 sha384 sha512 sha3_256 blake2b blake2s new file_digest algorithms_available",
    heapq: "nlargest nsmallest merge",
    hmac: "new digest compare_digest",
    html: "escape unescape",
    "importlib.metadata": "version distributions distribution metadata requires",
    io: "TextIOWrapper",
    ipaddress: "ip_address ip_network ip_interface",
    itertools: `chain combinations combinations_with_replacement count cycle islice pairwise permutations product repeat
      zip_longest batched accumulate groupby takewhile dropwhile compress tee`,
    json: "load loads dumps",
    keyword: "kwlist iskeyword",
    locale: "getlocale getpreferredencoding getdefaultlocale",
    mimetypes: "guess_type guess_extension",
    multiprocessing: "cpu_count",
    operator: "itemgetter add sub mul neg",
    os: "name linesep pathsep curdir cpu_count getlogin getuid geteuid getgid getloadavg stat lstat statvfs access uname readlink urandom strerror get_terminal_size",
    "os.path":
      "exists lexists isfile isdir islink isabs ismount getsize getmtime getctime getatime samefile relpath commonpath split",
    platform: `architecture machine node platform processor python_version python_version_tuple python_implementation
      release system uname version mac_ver libc_ver`,
    plistlib: "load loads",
    pprint: "pformat",
    random: "random randint randrange uniform choice choices sample seed gauss getrandbits",
    re: "compile search match fullmatch findall finditer split sub subn escape error",
    secrets: "token_hex token_urlsafe token_bytes choice randbelow",
    shlex: "join",
    shutil: "which disk_usage get_terminal_size",
    site: "getsitepackages getusersitepackages",
    socket: "gethostname getfqdn",
    sqlite3: "sqlite_version version",
    statistics: "mean fmean median mode stdev pstdev variance pvariance quantiles",
    string: "ascii_letters ascii_lowercase ascii_uppercase digits hexdigits punctuation printable whitespace capwords",
    struct: "pack unpack unpack_from iter_unpack calcsize",
    subprocess: "TimeoutExpired",
    sys: `version version_info hexversion platform prefix base_prefix exec_prefix maxsize byteorder implementation flags
      float_info getsizeof getrecursionlimit setrecursionlimit getdefaultencoding getfilesystemencoding builtin_module_names stdlib_module_names`,
    sysconfig: "get_paths get_path get_platform get_config_var get_python_version",
    "tarfile zipfile": "is_tarfile is_zipfile",
    textwrap: "fill wrap shorten indent",
    time: "sleep perf_counter monotonic process_time strftime strptime localtime gmtime mktime ctime asctime tzname",
    "tomllib tomli": "load loads",
    traceback: "print_exc format_exc",
    typing: "Any Dict List Optional Set Tuple Union Iterable Callable",
    unicodedata: "name category normalize lookup east_asian_width",
    "urllib.parse": "urlparse urlsplit urlunparse urlencode quote quote_plus unquote unquote_plus parse_qs parse_qsl",
    uuid: "uuid1 uuid4 uuid5",
    warnings: "filterwarnings simplefilter",
    "xml.etree.ElementTree": "fromstring tostring",
    zoneinfo: "ZoneInfo",
    bs4: "BeautifulSoup",
    numpy: `array asarray arange linspace zeros ones eye mean median std var sum min max abs sqrt exp log dot unique argmax
      argmin argsort sort where isnan allclose array_equal concatenate stack round percentile frombuffer pi e inf nan
      float16 float32 float64 int8 int16 int32 int64 uint8 uint16 uint32 uint64 dtype ndarray all any clip cumsum diff diag
      full identity zeros_like ones_like sin cos tan tanh log2 log10 floor ceil sign prod maximum minimum matmul outer trace
      transpose reshape hstack vstack isclose isfinite isinf nanmean nanmax nanmin count_nonzero nonzero histogram bincount
      corrcoef cov quantile polyfit finfo iinfo`,
    "numpy.linalg": "norm det inv pinv eig eigh eigvals solve svd qr lstsq matrix_rank",
    "numpy.random": "rand randn randint seed random normal uniform choice permutation default_rng",
    pandas:
      "DataFrame Series concat merge isna notna to_datetime to_numeric Timestamp Timedelta date_range crosstab cut qcut",
    psutil: "cpu_count cpu_percent virtual_memory disk_usage pid_exists",
    "requests.exceptions requests": "RequestException Timeout",
    toml: "loads dumps",
    "torch.cuda": "is_available device_count get_device_name",
    "torch.version": "cuda",
    yaml: "safe_load safe_load_all safe_dump",
  });

/** Methods that change nothing outside the process, on any object that harmless code can get hold of. */
export const pureMethods = (): Set<string> =>
  new Set(
    wordsOf(`capitalize casefold center count decode encode endswith expandtabs find format index isalnum isalpha isascii
      isdecimal isdigit isidentifier islower isnumeric isprintable isspace istitle isupper join ljust lower lstrip maketrans
      partition removeprefix removesuffix rfind rindex rjust rpartition rsplit rstrip split splitlines startswith strip
      swapcase title translate upper zfill hex fromhex bit_length to_bytes from_bytes is_integer
      get items keys values fromkeys union intersection difference symmetric_difference issubset issuperset isdisjoint
      most_common elements total from_iterable
      read readline readlines seek tell flush fileno isatty getvalue readable
      search match fullmatch findall finditer sub subn group groups groupdict start end span
      now utcnow today fromtimestamp utcfromtimestamp fromisoformat isoformat strftime strptime timestamp date time weekday
      isoweekday isocalendar astimezone total_seconds quantize sqrt limit_denominator
      digest hexdigest ratio sniff sections options has_section has_option getint getboolean read_string read_file
      exists is_file is_dir is_symlink is_absolute stat lstat relative_to is_relative_to samefile as_uri owner readlink
      namelist infolist getinfo testzip printdir getnames getmembers getmember extractfile isfile isdir
      json raise_for_status getcode getheader getheaders geturl iter_lines iter_content
      getroot iter findtext itertext find_all select select_one get_text prettify
      head tail describe sum mean median min max std var abs round unique nunique value_counts isna isnull notna notnull
      dropna fillna duplicated drop_duplicates sort_values sort_index reset_index groupby size corr astype tolist to_list
      to_dict to_numpy iterrows itertuples any all argmax argmin idxmax idxmin nlargest nsmallest reshape flatten transpose
      item contains sample cumsum quantile memory_usage getpixel getbbox merge set_index isin between diff shift rank
      rolling drop select_dtypes first last mode clip argsort ravel squeeze dot tobytes normal uniform integers`),
  );
