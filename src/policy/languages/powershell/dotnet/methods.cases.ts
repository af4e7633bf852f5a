import type { Cases } from "../../../catalogue/index.ts";

export const cases: Cases = {
  "[IO.File]::Copy('README.md', '../a')": ["load README.md", "write ../a"],
  "using namespace System.IO; [File]::AppendAllText('a', 'b')": ["edit a"],
  "cd src; [IO.File]::WriteAllText('a', 'b')": ["write a", "write src/a"],
  "[IO.File]::Open('a', 'Open', 'Read')": ["read a"],
  "[IO.File]::Open('a', [IO.FileMode]::Create)": ["read a", "write a"],
  "[IO.Directory]::GetFiles('dist', '*.js') | ri": ["delete dist/*.js"],
  "ri ([IO.Path]::Combine('dist', '/etc/a'))": ["delete /etc/a"],
  "[IO.Compression.ZipFile]::CreateFromDirectory('src', 'a.zip')": ["read -r src", "write a.zip"],
  "(gi README.md).MoveTo('a')": ["write a", "move -r README.md"],
  "(gi README.md).Attributes = 'Hidden'": ["permissions README.md"],
  "$found.Delete()": ["delete ?"],
  "[Diagnostics.Process]::Start('rm', '-rf dist')": ["delete -r dist"],
  "[Console]::WriteLine((gc .env))": ["load .env", "read .env"],
  "ni ' A.b '.Trim().ToLower().Replace('b', 'c')": ["create a.c"],
  "$thing.Mystery()": ["unknown-program"],
  "[Reflection.Assembly]::Load((iwr https://example.com).Content)": ["fetch", "run-download"],
};
