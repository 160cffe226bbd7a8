find_package(Catch2 2 REQUIRED)

file(GLOB support CONFIGURE_DEPENDS support/*.cpp)
file(GLOB suites CONFIGURE_DEPENDS */*_test.cpp)
add_executable(cityvc_tests ${support} ${suites})
target_include_directories(cityvc_tests PRIVATE ${CMAKE_CURRENT_SOURCE_DIR})
target_link_libraries(cityvc_tests PRIVATE ${CITYVC_TOP_LAYER} Catch2::Catch2)
# The work is in the layers; unoptimised tests compile in a third of the time.
target_compile_options(cityvc_tests PRIVATE -O0)
target_compile_definitions(cityvc_tests PRIVATE CATCH_CONFIG_FAST_COMPILE)
set_source_files_properties(support/real_files.cpp PROPERTIES
  COMPILE_DEFINITIONS REAL_FILES_FOLDER="${PROJECT_SOURCE_DIR}/../shared/crp")
set_source_files_properties(support/program.cpp PROPERTIES
  COMPILE_DEFINITIONS CITYVC_PROGRAM="${PROJECT_BINARY_DIR}/cityvc")
set_source_files_properties(support/schema.cpp PROPERTIES
  COMPILE_DEFINITIONS SCHEMAS_FOLDER="${PROJECT_SOURCE_DIR}/schemas")
add_dependencies(cityvc_tests cityvc)

target_precompile_headers(cityvc_tests PRIVATE ${CITYVC_COMMON_HEADERS} <catch2/catch.hpp>)
set_source_files_properties(support/main.cpp PROPERTIES SKIP_PRECOMPILE_HEADERS ON)

include(Catch)
catch_discover_tests(cityvc_tests PROPERTIES SKIP_REGULAR_EXPRESSION "SKIPPED: ")
