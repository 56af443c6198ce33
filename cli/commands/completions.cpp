#include "cli/commands/commands.hpp"

namespace piton {
namespace {

struct CompletionsCall : Call {
    std::string shell;

    void declare(CLI::App& parser) { addText(parser, "SHELL", "bash|zsh|fish", shell, "The shell.")->required(); }
};

std::string spaced(const std::vector<std::string>& words) {
    return CLI::detail::join(words, " ");
}

std::string commandNames() {
    std::vector<std::string> names;
    for (const Command& command : allCommands()) names.push_back(command.name);
    return spaced(names);
}

void writeBash(std::ostream& out) {
    out << "_piton() {\n  local word=${COMP_WORDS[COMP_CWORD]} words=\n  case \"${COMP_WORDS[1]} "
           "${COMP_WORDS[COMP_CWORD-1]} $word\" in\n";
    for (const Command& command : allCommands()) {
        std::vector<std::string> flags;
        for (const Option& option : optionsOf(command)) {
            if (!option.choices.empty())
                out << "    '" << command.name << ' ' << (option.isPositional ? command.name : option.name)
                    << " '*) words='" << spaced(option.choices) << "' ;;\n";
            if (!option.isPositional) flags.push_back(option.name);
        }
        out << "    '" << command.name << " '*' -'*) words='" << spaced(flags) << " --help' ;;\n";
    }
    out << "  esac\n  [ \"$COMP_CWORD\" = 1 ] && words='" << commandNames()
        << "'\n  COMPREPLY=($(compgen -W \"$words\" -- \"$word\"))\n}\ncomplete -o default -F _piton piton\n";
}

/// The script works both as a file in `fpath` and when it is sourced.
void writeZsh(std::ostream& out) {
    out << "#compdef piton\n_piton() {\n  if ((CURRENT == 2)); then compadd " << commandNames()
        << "; return; fi\n  shift words; ((CURRENT--))\n  case $words[1] in\n";
    for (const Command& command : allCommands()) {
        std::string rest = "_files";
        out << "    " << command.name << ") _arguments --help";
        for (const Option& option : optionsOf(command)) {
            const std::string values = option.choices.empty() ? "_files" : "(" + spaced(option.choices) + ")";
            if (!option.isPositional)
                out << " '*" << option.name << (option.isFlag ? "" : ":value:" + values) << "'";
            else if (!option.choices.empty())
                rest = values;
        }
        out << " '*:argument:" << rest << "' ;;\n";
    }
    out << "  esac\n}\nif [[ $funcstack[1] == _piton ]]; then _piton \"$@\"; else compdef _piton piton; fi\n";
}

void writeFish(std::ostream& out) {
    for (const Command& command : allCommands()) {
        out << "complete -c piton -f -n __fish_use_subcommand -a " << command.name << "\n";
        for (const Option& option : optionsOf(command)) {
            if (option.isPositional && option.choices.empty()) continue;
            out << "complete -c piton -n '__fish_seen_subcommand_from " << command.name << "'"
                << (option.isPositional ? "" : " -l " + option.name.substr(2))
                << (!option.choices.empty() ? " -x -a '" + spaced(option.choices) + "'"
                    : option.isFlag         ? ""
                                            : " -r")
                << "\n";
        }
    }
}

int runCompletions(const CompletionsCall& call) {
    if (call.shell == "fish")
        writeFish(call.out);
    else if (call.shell == "zsh")
        writeZsh(call.out);
    else
        writeBash(call.out);
    return kFine;
}

} // namespace

Command completionsCommand() {
    return commandOf("completions", "Print a script that completes these commands in a shell.", runCompletions);
}

} // namespace piton
