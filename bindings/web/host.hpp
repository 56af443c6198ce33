// The marks for functions that cross between WebAssembly and src/module.ts.
#pragma once

#define PITON_FROM_HOST(name) extern "C" __attribute__((import_module("piton"), import_name(name)))
#define PITON_FOR_HOST extern "C" __attribute__((used, visibility("default")))
