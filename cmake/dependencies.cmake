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
