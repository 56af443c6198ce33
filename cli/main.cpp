#include "cli/command.hpp"

#include <iostream>

int main(int argc, char** argv) {
    piton::keepFreedMemory();
    const int status = piton::runPiton({argv + 1, argv + argc}, std::cout, std::cerr, piton::errorsGoToTerminal());
    if (std::cout.flush()) return status;
    std::cerr << "piton: the result could not be written to standard output.\n";
    return piton::kCannotRun;
}
