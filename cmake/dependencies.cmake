find_package(Threads REQUIRED)
find_package(CLI11 REQUIRED)
find_package(fmt REQUIRED)
find_package(nlohmann_json REQUIRED)

# Links a library's static archive: loading shared libraries is a large part of a short command's time.
function(cityvc_static_library name)
  find_library(${name}_ARCHIVE lib${name}.a REQUIRED)
  add_library(${name} STATIC IMPORTED GLOBAL)
  set_target_properties(${name} PROPERTIES IMPORTED_LOCATION ${${name}_ARCHIVE})
endfunction()

cityvc_static_library(nettle)
cityvc_static_library(deflate)

# libgit2 and what it calls. As shared libraries they cost every command 1.6 ms, whether or not it opens a history.
# Debian has no static Kerberos: see native/history/libgit2.cpp.
set(git2_needs mbedtls mbedx509 mbedcrypto http_parser pcre2-8 ssh2 crypto z)
foreach(name git2 ${git2_needs})
  cityvc_static_library(${name})
endforeach()
target_link_libraries(git2 INTERFACE ${git2_needs} ${CMAKE_DL_LIBS})
foreach(name stream_global_init stream_new stream_wrap _set_cert_location)
  target_link_options(git2 INTERFACE LINKER:--wrap=git_mbedtls_${name})
endforeach()
