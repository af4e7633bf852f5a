# Hands a hook's event to the resident. Perl starts in a tenth of Node's time, as long as it loads no module.
# The arguments are the command that decides without it: NODE ENTRY hook HOST --resident SOCKET.
# protocol.ts describes the messages.
my ($host, $folder, $name) = ($ARGV[3], $ARGV[-1] =~ m{^(.*)/(.*)$}s);
my $id = join '', map { substr '0123456789abcdefghjkmnpqrstvwxyz', rand 32, 1 } 1 .. 8;
$SIG{PIPE} = 'IGNORE';
$SIG{ALRM} = sub { die "omx-policy (gate-error): The hook's input did not end.\n" };
local $/;
binmode $_ for STDIN, STDOUT, STDERR;
alarm 12;
my $event = <STDIN>;

alarm 2;
my $answer = eval {
  my @folder = lstat $folder;
  @folder && $folder[4] == $> && !($folder[2] & 077) or die;
  # A socket's path may have only about a hundred bytes.
  opendir my $here, '.' or die;
  socket my $socket, 1, 1, 0 or die;
  chdir $folder or die;
  my $connected = connect $socket, $^O eq 'linux' ? pack 'S a108', 1, $name : pack 'C C a104', 106, 1, $name;
  chdir $here;
  $connected or die;
  binmode $socket;
  my $request = join "\0", $id, $host, $ENV{PWD} || die, 'view ' . readlink('/proc/self/ns/mnt'),
    (map { "$_=$ENV{$_}" } keys %ENV), '', $event;
  while (length $request) { substr $request, 0, syswrite($socket, $request) || die, '' }
  shutdown $socket, 1;
  my $text;
  sysread $socket, $text, 65536, length $text or die until $text =~ tr/\0// > 2;
  $text;
};
alarm 0;

if (my ($status, $output, $errors) = $answer =~ /\A(\d)\0([^\0]*)\0([^\0]*)\0\z/) {
  print STDOUT $output;
  print STDERR $errors;
  exit $status;
}
open my $node, '|-', @ARGV, '--id', $id or die "omx-policy (gate-error): $ARGV[0] cannot be started: $!\n";
binmode $node;
print $node $event;
close $node;
exit($? ? 2 : 0);
