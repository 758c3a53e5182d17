add_test(NAME docs COMMAND ${CMAKE_CURRENT_SOURCE_DIR}/check.py)
set_tests_properties(docs PROPERTIES LABELS lint)
