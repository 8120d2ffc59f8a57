# What is installed beside the programs and libraries, and the Debian package. Every path is
# relative, so an installation can be moved.
include(CMakePackageConfigHelpers)

set(config ${PROJECT_BINARY_DIR}/lib/cmake/gamespect)
foreach(name gamespect-config targets weave)
  configure_file(cmake/config/${name}.cmake ${config}/${name}.cmake COPYONLY)
endforeach()
write_basic_package_version_file(${config}/gamespect-config-version.cmake
                                 COMPATIBILITY AnyNewerVersion)
configure_file(cmake/config/gamespect.pc.in lib/pkgconfig/gamespect.pc @ONLY)
install(DIRECTORY ${PROJECT_BINARY_DIR}/lib/cmake ${PROJECT_BINARY_DIR}/lib/pkgconfig DESTINATION lib)

file(MAKE_DIRECTORY ${PROJECT_BINARY_DIR}/share/gamespect)
file(CREATE_LINK ${PROJECT_SOURCE_DIR}/specs ${PROJECT_BINARY_DIR}/share/gamespect/specs SYMBOLIC)
install(DIRECTORY specs editors DESTINATION share/gamespect)
install(DIRECTORY docs DESTINATION share/doc/gamespect)
install(FILES README.md CHANGELOG.md DESTINATION share/doc/gamespect)

set(CPACK_GENERATOR DEB)
set(CPACK_STRIP_FILES ON)
set(CPACK_PACKAGE_CONTACT "The gamespect project")
set(CPACK_PACKAGE_DESCRIPTION "Weaves advice into a game's functions as it builds. The game then reports to a
server, which shows the play live and sends back new values between rounds.")
set(CPACK_DEBIAN_FILE_NAME DEB-DEFAULT)
set(CPACK_DEBIAN_PACKAGE_SHLIBDEPS ON)
set(CPACK_DEBIAN_PACKAGE_SHLIBDEPS_PRIVATE_DIRS ${PROJECT_BINARY_DIR}/lib)
# What no program links: Lua for pushed advice, patchelf for `pack`, and libclang's own headers.
set(CPACK_DEBIAN_PACKAGE_DEPENDS "liblua5.4-0, patchelf")
if(GAMESPECT_WEAVER)
  string(APPEND CPACK_DEBIAN_PACKAGE_DEPENDS ", libclang-common-${libclang_version}-dev")
endif()
include(CPack)
