import type { Cases } from "../core/index.ts";

export const cases: Cases = {
  "perl -v -V:osname": [],
  "perl -pi -e 's/a/b/' README.md": ["edit README.md"],
  "perl -F, -lane 'print $F[0]' README.md": ["read README.md"],
  "perl -MCPAN -e 'print 1'": ["change-machine", "run"],
  "perl -c a.pl": ["verify"],
  "prove --dry t": [],
  "prove -a a.tgz -e 'rm a'": ["delete -r t/**/*", "run", "write a.tgz", "delete a"],
  "cpanm Moose": ["change-machine"],
  "cpanm -L local --installdeps .": ["install", "edit -r local"],
  "carton exec prove": ["verify"],
  "perldoc -d a.txt perlre": ["write a.txt"],
  "perlcritic lib": ["verify", "read lib"],
  "cpan -l": ["run"],
  "cpan Moose": ["run", "change-machine"],
  "perlcritic --pager 'rm -rf ~/other' lib": ["delete -r ~/other", "read lib", "verify"],
};
