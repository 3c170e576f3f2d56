/* gamed/worker/verbs.h: the ways to run a match. Each returns the exit status. */
#pragma once

int host_main(int argc, char **argv); /* for gamed */
int test_main(int argc, char **argv);
int trace_main(int argc, char **argv);
int mapgen_main(int argc, char **argv);
