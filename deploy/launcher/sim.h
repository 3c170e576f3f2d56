/* deploy/launcher/sim.h: hexmarch sim, a client that has AIs play each other. */
#pragma once

int sim_main(int argc, char **argv);
