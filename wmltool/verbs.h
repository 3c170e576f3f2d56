/* wmltool/verbs.h: the verbs of `hexmarch wml`. Each returns the exit status. */
#pragma once

int dump_main(int argc, char **argv);
int check_main(int argc, char **argv);
int format_main(int argc, char **argv);
