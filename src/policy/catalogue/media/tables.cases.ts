import type { Cases } from "../core/index.ts";

export const cases: Cases = {
  "in2csv --write-sheets - data/a.xlsx": ["read data/a.xlsx", "edit -r data"],
  "csvclean a.csv": ["read a.csv"],
  "csvsql --query 'select 1' a.csv": ["read a.csv"],
  "csvsql --db sqlite:///a.db --insert a.csv": ["read a.csv", "edit a.db"],
  "csvsql --db postgresql://db/shop --insert a.csv": ["read a.csv", "change-remote"],
  "xsv select name,age a.csv -o b.csv": ["read a.csv", "write b.csv"],
  "xsv index a.csv": ["write a.csv.idx"],
  "qsv split out a.csv": ["edit -r out", "read a.csv"],
  "qsv foreach name 'rm {}' a.csv": ["unreadable"],
  "xlsx2csv a.xlsx a.csv": ["read a.xlsx", "write a.csv"],
  "h5dump -o a.txt a.h5": ["read a.h5", "write a.txt"],
};
