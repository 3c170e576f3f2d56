set(CMAKE_C_STANDARD 17)
set(CMAKE_C_STANDARD_REQUIRED ON)
set(CMAKE_C_EXTENSIONS ON)
set(CMAKE_EXPORT_COMPILE_COMMANDS ON)
if(NOT CMAKE_BUILD_TYPE)
    set(CMAKE_BUILD_TYPE Release CACHE STRING "" FORCE)
endif()
# Assertions stay on in every build: they guard the game state against our own bugs.
set(CMAKE_C_FLAGS_RELEASE "-O2")
set(CMAKE_C_FLAGS_RELWITHDEBINFO "-O2 -g")

add_compile_definitions(_GNU_SOURCE)
add_compile_options(-Wall -Wextra -Wshadow -Wstrict-prototypes -Wmissing-prototypes -Wvla
    -Wformat=2 -Wno-format-nonliteral -Wno-missing-field-initializers -Wwrite-strings -Wundef
    -ffunction-sections -fdata-sections)
# Fused multiply-add would make damage and odds differ from one processor to another.
add_compile_options(-ffp-contract=off)
add_link_options(-Wl,--gc-sections -Wl,--as-needed)

# The rules are many small functions in many files, which only the linker can inline.
if(CMAKE_BUILD_TYPE STREQUAL Release AND NOT HEXMARCH_SANITIZE)
    include(CheckIPOSupported)
    check_ipo_supported(RESULT CMAKE_INTERPROCEDURAL_OPTIMIZATION)
endif()
if(HEXMARCH_WERROR)
    add_compile_options(-Werror)
endif()
if(HEXMARCH_FUZZ)
    add_compile_options(-fsanitize=fuzzer-no-link)
endif()
if(HEXMARCH_SANITIZE)
    add_compile_definitions(HEXMARCH_SANITIZE)
    add_compile_options(-fsanitize=address,undefined -fno-sanitize-recover=all
        -fno-omit-frame-pointer)
    add_link_options(-fsanitize=address,undefined)
endif()
