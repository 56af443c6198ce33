# Sourced by the scripts that build the C# binding, from the top of the checkout.
scripts/install-deps.sh dotnet
export DOTNET_ROOT=$PWD/build-tools/dotnet/lib/dotnet DOTNET_CLI_TELEMETRY_OPTOUT=1 DOTNET_NOLOGO=1
export DOTNET_SYSTEM_GLOBALIZATION_INVARIANT=1 MSBUILDDISABLENODEREUSE=1
dotnet=$DOTNET_ROOT/dotnet

# Builds a copy of the binding and its tests into FOLDER/out, with the native library beside them.
build_csharp() {
  cp -r bindings/csharp "$1"
  "$dotnet" build "$1/csharp/Tests" -c Release -o "$1/out" -v quiet -p:UseSharedCompilation=false
  cp build/runtime/libpiton.so "$1/out"
}
