import type { Cases } from "../core/index.ts";

export const cases: Cases = {
  "dotnet build -c Release /p:A=b -o out": ["run", "edit -r out"],
  "dotnet test --filter A": ["verify"],
  "dotnet format --verify-no-changes": ["verify"],
  "dotnet add package A": ["install"],
  "dotnet add ../other/a.csproj package A": ["install", "edit ../other/a.csproj"],
  "dotnet sln list": [],
  "dotnet nuget locals all --list": [],
  "dotnet nuget push a.nupkg": ["change-remote"],
  "dotnet tool install -g a": ["install", "change-machine"],
  "dotnet user-secrets list": ["show-secrets"],
  "dotnet ef database update": ["change-remote"],
  "dotnet-ef migrations remove --force": ["run", "change-remote"],
  "dotnet-ef migrations add A -o out": ["run", "edit -r out"],
  "dnx tool": ["run-package"],
  "mono a.exe": ["run"],
  "msbuild App.sln /t:Build -p:Configuration=Release": ["run"],
  "msbuild App.sln /p:OutDir=/opt/app": ["run", "edit -r /opt/app"],
  "msbuild App.sln /p:DeployOnBuild=true": ["run", "change-remote"],
  "msbuild -version": [],
};
