# What is installed, and the two Debian packages: `server` has all that needs no SDL, and `game` the window.
set(packaging ${PROJECT_SOURCE_DIR}/deploy/packaging)
set(staged ${CMAKE_BINARY_DIR}/staged)
set(share ${CMAKE_INSTALL_DATADIR})
set(programs ${CMAKE_INSTALL_LIBEXECDIR}/hexmarch)
file(MAKE_DIRECTORY ${staged})

function(install_link folder name target)
    file(RELATIVE_PATH way /${folder} /${target})
    file(CREATE_LINK ${way} ${staged}/${name} SYMBOLIC)
    install(FILES ${staged}/${name} DESTINATION ${folder} COMPONENT server)
endfunction()

# Under games/, or with the prefix ~/.local the data would lie among the user's own.
install_link(${CMAKE_INSTALL_BINDIR} hexmarch ${programs}/hexmarch)
install_link(${programs} share ${share}/games/hexmarch)
install(DIRECTORY data DESTINATION ${share}/games/hexmarch COMPONENT server)
install(DIRECTORY docs examples DESTINATION ${share}/doc/hexmarch-server COMPONENT server)
install(FILES README.md SECURITY.md DESTINATION ${share}/doc/hexmarch-server COMPONENT server)
install(FILES ${packaging}/hexmarch.bash DESTINATION ${share}/bash-completion/completions RENAME hexmarch
    COMPONENT server)

# The manual page takes its options from --help, so the two cannot differ.
get_directory_property(targets BUILDSYSTEM_TARGETS)
list(FILTER targets INCLUDE REGEX "^hexmarch")
add_custom_command(OUTPUT ${staged}/hexmarch.6 ${staged}/hexmarch-server.8
    COMMAND sh ${packaging}/write-manuals $<TARGET_FILE:hexmarch> ${staged}
    DEPENDS ${targets} ${packaging}/write-manuals ${packaging}/hexmarch.6.in ${packaging}/hexmarch-server.8.in)
add_custom_target(manuals ALL DEPENDS ${staged}/hexmarch.6)
install(FILES ${staged}/hexmarch.6 DESTINATION ${CMAKE_INSTALL_MANDIR}/man6 COMPONENT server)
install(FILES ${staged}/hexmarch-server.8 DESTINATION ${CMAKE_INSTALL_MANDIR}/man8 COMPONENT server)

foreach(daemon gamed addond)
    # The prefix is known only at the time of installing.
    install(CODE "
        set(BIN \"\${CMAKE_INSTALL_PREFIX}/${CMAKE_INSTALL_BINDIR}\")
        set(SHARE \"\${CMAKE_INSTALL_PREFIX}/${share}\")
        configure_file([[${PROJECT_SOURCE_DIR}/deploy/systemd/hexmarch-${daemon}.service.in]]
            [[${staged}/hexmarch-${daemon}.service]] @ONLY)" COMPONENT server)
    install(FILES ${staged}/hexmarch-${daemon}.service DESTINATION lib/systemd/system COMPONENT server)
    install(FILES deploy/systemd/${daemon}.conf DESTINATION ${share}/games/hexmarch/defaults COMPONENT server)
endforeach()

if(HEXMARCH_CLIENT)
    install(FILES ${packaging}/hexmarch.desktop DESTINATION ${share}/applications COMPONENT game)
    install(FILES data/core/images/hexmarch.svg DESTINATION ${share}/icons/hicolor/scalable/apps COMPONENT game)
    install(FILES LICENSE DESTINATION ${share}/doc/hexmarch RENAME copyright COMPONENT game)
endif()
install(FILES LICENSE DESTINATION ${share}/doc/hexmarch-server RENAME copyright COMPONENT server)

set(CPACK_GENERATOR DEB)
set(CPACK_STRIP_FILES ON)
set(CPACK_PACKAGE_CONTACT "The Hexmarch project")
set(CPACK_PACKAGE_DESCRIPTION_SUMMARY "turn-based hex strategy engine for Battle for Wesnoth's content")
set(CPACK_DEB_COMPONENT_INSTALL ON)
set(CPACK_DEBIAN_FILE_NAME DEB-DEFAULT)
set(CPACK_DEBIAN_PACKAGE_SECTION games)
set(CPACK_DEBIAN_PACKAGE_SHLIBDEPS ON)
set(CPACK_DEBIAN_SERVER_PACKAGE_NAME hexmarch-server)
set(CPACK_DEBIAN_SERVER_DESCRIPTION "The servers, the AIs, the tools for authors and the built-in game's data.")
set(CPACK_DEBIAN_SERVER_PACKAGE_SUGGESTS "wesnoth-1.16-data")
set(CPACK_DEBIAN_GAME_PACKAGE_NAME hexmarch)
set(CPACK_DEBIAN_GAME_DESCRIPTION "The window in which one plays.")
set(CPACK_DEBIAN_GAME_PACKAGE_DEPENDS "hexmarch-server (= ${PROJECT_VERSION}), fonts-dejavu-core, fonts-lato")
set(CPACK_DEBIAN_GAME_PACKAGE_RECOMMENDS "wesnoth-1.16-data")
include(CPack)
