// The library's own code. Only some systems have it built. With TINYGLTF_NO_FS, it forgets to include <fstream>.
#include <fstream>
#define TINYGLTF_IMPLEMENTATION
#include "authoring/pipeline/glb_writer.hpp"
