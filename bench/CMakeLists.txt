# The absl baseline is optional, and is the only C++.
include(CheckLanguage)
check_language(CXX)
if(CMAKE_CXX_COMPILER)
  enable_language(CXX)
  find_package(absl QUIET)
endif()

lockstep_add_folders()
