lockstep_dependency(libsodium MINIMUM 1.0.18 DEBIAN libsodium-dev
  PACKAGES unofficial-sodium libsodium TARGETS unofficial-sodium::sodium libsodium::libsodium
  MODULES libsodium HEADERS sodium.h LIBRARIES sodium libsodium
  CHECK "_Static_assert(SODIUM_LIBRARY_VERSION_MAJOR * 100 + SODIUM_LIBRARY_VERSION_MINOR >= 1003, \"\")"
    "return sodium_init()"
  VERSION 1.0.18 URL https://github.com/jedisct1/libsodium/archive/1.0.18.tar.gz
  SHA256 d59323c6b712a1519a5daf710b68f5e7fde57040845ffec53850911f10a5d4f4
  NOTICES LICENSE)

# Turns on the x86-64 code that libsodium chooses among at run time. For cl it does so itself.
function(lockstep_sodium_simd sources)
  target_compile_definitions(lockstep_libsodium_objects PRIVATE HAVE_CPUID HAVE_MMINTRIN_H
    HAVE_EMMINTRIN_H HAVE_PMMINTRIN_H HAVE_TMMINTRIN_H HAVE_SMMINTRIN_H HAVE_AVXINTRIN_H
    HAVE_AVX2INTRIN_H)
  foreach(file IN LISTS sources)
    if(file MATCHES "(ssse3|avx2)\\.c$")
      set_property(SOURCE ${file} PROPERTY COMPILE_OPTIONS -m${CMAKE_MATCH_1})
    elseif(file MATCHES "sse41\\.c$")
      set_property(SOURCE ${file} PROPERTY COMPILE_OPTIONS -msse4.1)
    elseif(file MATCHES "aesni\\.c$")
      set_property(SOURCE ${file} PROPERTY COMPILE_OPTIONS -mssse3 -maes -mpclmul)
    elseif(file MATCHES "/runtime\\.c$")
      # Here it only asks whether AVX is on; elsewhere it would call for the assembly files.
      set_property(SOURCE ${file} PROPERTY COMPILE_DEFINITIONS HAVE_AVX_ASM)
    endif()
  endforeach()
endfunction()

function(lockstep_build_LIBSODIUM source)
  set(lib ${source}/src/libsodium)
  set(generated ${PROJECT_BINARY_DIR}/bundled/libsodium-include)
  configure_file(${source}/builds/msvc/version.h ${generated}/sodium/version.h COPYONLY)
  configure_file(${lib}/include/sodium/export.h ${generated}/sodium/export.h COPYONLY)
  file(GLOB_RECURSE sources ${lib}/*.c)
  file(GLOB_RECURSE inner_headers ${lib}/*.h)
  file(GLOB headers ${lib}/include/sodium/*.h ${generated}/sodium/version.h)

  # What its configure script would find.
  set(settings CONFIGURED)
  if(CMAKE_C_BYTE_ORDER)
    list(APPEND settings NATIVE_${CMAKE_C_BYTE_ORDER})
  endif()
  if(NOT MSVC)
    list(APPEND settings HAVE_INLINE_ASM HAVE_C_VARARRAYS)
    if(CMAKE_SIZEOF_VOID_P EQUAL 8)
      list(APPEND settings HAVE_TI_MODE)
    endif()
  endif()
  if(NOT WIN32)
    list(APPEND settings HAVE_PTHREAD HAVE_SYS_MMAN_H HAVE_MMAP HAVE_MLOCK HAVE_MPROTECT
      HAVE_MADVISE HAVE_POSIX_MEMALIGN HAVE_NANOSLEEP HAVE_GETPID HAVE_WEAK_SYMBOLS)
  endif()

  lockstep_bundle(libsodium SOURCES ${sources} INCLUDE ${lib}/include ${generated}
    PRIVATE_INCLUDE ${lib}/include/sodium ${generated}/sodium
    DEFINE SODIUM_STATIC PRIVATE_DEFINE ${settings}
    HEADERS ${headers} PREFIXES crypto_ randombytes sodium_
    INNER_HEADERS ${inner_headers}
    INNER_PREFIXES _crypto_ _sodium_ argon2 blake2b_ escrypt_ "(fe|ge|sc)25519_" ristretto255_
      fill_ "(alloc|free)_region" free_instance "(de|en)code_string" "initial(ize|_hash)" finalize
      validate_inputs PBKDF2_)
  if(NOT MSVC)
    target_compile_options(lockstep_libsodium_objects PRIVATE
      -fno-strict-aliasing -fno-strict-overflow)
  endif()
  if(NOT CMAKE_C_COMPILER_ID STREQUAL "MSVC")
    # This fails for a universal macOS binary too, whose files cannot take x86 options.
    check_c_source_compiles("int main(void) { return __x86_64__; }" lockstep_x86_64)
    if(lockstep_x86_64 AND (LOCKSTEP_SODIUM_SIMD OR MSVC))
      lockstep_sodium_simd("${sources}")
    endif()
  endif()
endfunction()
