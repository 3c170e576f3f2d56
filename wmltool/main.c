#include "proto/base/strings.h"
#include "wmltool/verbs.h"

#include <stdio.h>

int main(int argc, char **argv)
{
    const char *verb = argc > 1 ? argv[1] : "";
    if (string_equal(verb, "dump"))
        return dump_main(argc - 1, argv + 1);
    if (string_equal(verb, "check"))
        return check_main(argc - 1, argv + 1);
    if (string_equal(verb, "fmt"))
        return format_main(argc - 1, argv + 1);
    bool asked = string_equal(verb, "--help");
    fputs("Usage: hexmarch wml dump PATH    print preprocessed, parsed WML\n"
          "       hexmarch wml check PATH   report the mistakes in a file or an add-on\n"
          "       hexmarch wml fmt PATH...  indent files\n",
          asked ? stdout : stderr);
    return asked ? 0 : 2;
}
