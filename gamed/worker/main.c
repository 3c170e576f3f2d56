#include "gamed/worker/verbs.h"
#include "proto/base/strings.h"

int main(int argc, char **argv)
{
    if (argc > 1 && string_equal(argv[1], "test"))
        return test_main(argc - 1, argv + 1);
    if (argc > 1 && string_equal(argv[1], "trace"))
        return trace_main(argc - 1, argv + 1);
    if (argc > 1 && string_equal(argv[1], "mapgen"))
        return mapgen_main(argc - 1, argv + 1);
    return host_main(argc, argv);
}
