/* tests/unit/support/test.h: cmocka, with the headers that it expects to come first. */
#pragma once
#include <setjmp.h>
#include <stdarg.h>
#include <stddef.h>
#include <stdint.h>

#include <cmocka.h>

/* Declares a test that uses no fixture state. */
#define TEST(name) static void name(void **state __attribute__((unused)))
