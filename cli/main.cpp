#include "cli/command.hpp"

#include <iostream>

int main(int argc, char** argv) {
    piton::keepFreedMemory();
    const std::vector<std::string> words = piton::beginProgram(argc, argv);
    const int status = piton::runPiton(words, std::cout, std::cerr, piton::errorsGoToTerminal());
    if (std::cout.flush()) return status;
    std::cerr << "piton: the result could not be written to standard output.\n";
    return piton::kCannotRun;
}
