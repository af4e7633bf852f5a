import {
  type Call,
  concat,
  dirname,
  dropPrefix,
  edit,
  type Family,
  loose,
  type Program,
  prefixOf,
  type Role,
  read,
  text,
  textOf,
  type Value,
  write,
  writeTree,
} from "../core/index.ts";

/** Column names and expressions stand among the files, so a word is a file if it is there or looks like one. */
function isDataFile(word: Value, call: Call): boolean {
  const name = textOf(word);
  if (name === undefined) return true;
  if (name.startsWith("-") || name === "") return false;
  const isPlain = !/[\s$=(]/.test(name);
  return (isPlain && /\/.|\.[a-z][a-z\d]{1,6}$/i.test(name)) || (call.exists(name) && !call.isDirectory(name));
}

const readIfFile: Role = (word, call) => {
  if (isDataFile(word, call)) read(word, call);
};

function xsv(): Program {
  const inert = "-d= --delimiter= -s= --select= -l= --len= -e= --end= -i=? --start= --limit= --size= -j= --jobs=";
  const withOperands = (...operands: Role[]) => loose({ inert, options: { "-o --output=": write }, operands });
  return {
    inert: "--list -h",
    subcommands: {
      [`cat count dedup fixlengths flatten fmt frequency headers input join rename reverse sample search select slice sort
        stats table transpose behead enum explode fill replace sniff tojsonl view hist help`]: withOperands(readIfFile),
      index: withOperands((file, call) => write(concat(file, ".idx"), call)),
      split: withOperands(writeTree, read),
      partition: withOperands(text, writeTree, read),
      foreach: { parse: (_argv, call) => call.act("unreadable", `${call.name} builds commands from the rows`) },
    },
  };
}

const CSVKIT =
  "-d= --delimiter= -q= -u= -e= --encoding= -c= --columns= -C= -K= --skip-lines= -z= -y= -L= -f= --format=";

export const tables: Family = {
  in2csv: () =>
    loose({
      inert: `${CSVKIT} --sheet= -k=`,
      options: { "--write-sheets=": text },
      operands: [read],
      refine(args, call) {
        if (args.has("--write-sheets")) for (const book of args.operands) writeTree(dirname(book), call);
      },
    }),
  csvclean: () => loose({ inert: CSVKIT, operands: [read] }),
  csvsql: () =>
    loose({
      inert: `${CSVKIT} -i= --dialect= --tables=`,
      options: { "--db=": text, "--query=": text },
      operands: [read],
      refine(args, call) {
        const database = args.value("--db");
        const local = "sqlite:///";
        if (database && prefixOf(database).startsWith(local)) edit(dropPrefix(database, local.length), call);
        else if (database) call.act("change-remote");
        if (args.values("--query").some((query) => /\b(?:attach|vacuum)\b/i.test(textOf(query) ?? "attach"))) {
          call.act("unreadable", "the query can write to any file");
        }
      },
    }),
  "xsv qsv xan": xsv,
  "xlsx2csv ssconvert": () => ({
    inert:
      "-a --all -s= --sheet= -n= --sheetname= -d= --delimiter= -i -e -f= -S -T= --export-type= -O= --recalc --verbose",
    operands: [read, write],
  }),
  "h5dump h5ls ncdump": () => loose({ options: { "-o --output=": write }, operands: [readIfFile] }),
};
