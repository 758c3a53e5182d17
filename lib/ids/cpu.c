/* __builtin_cpu_supports() needs a runtime library that MSVC, clang-cl and zig do not link. */
#include "ids/cpu.h"

#if LSTEP_X86_64

enum { EAX, EBX, ECX, EDX };
enum { POPCNT = 1 << 23, OSXSAVE = 1 << 27, AVX = 1 << 28 }; /* Leaf 1, ECX. */
enum { AVX2 = 1 << 5, BMI2 = 1 << 8, AVX512F = 1 << 16 };    /* Leaf 7, EBX. */
enum { SAVES_YMM = 0x06, SAVES_ZMM = 0xE6 };                 /* XCR0. */
enum { KNOWN = 1 << 8 };

static int64_t detect(void)
{
    const uint32_t basics = POPCNT | OSXSAVE | AVX;
    uint32_t registers[4];
    lstep_cpuid(0, registers);
    if (registers[EAX] < 7)
        return 0;
    lstep_cpuid(1, registers);
    if ((registers[ECX] & basics) != basics)
        return 0;
    const uint64_t saved = lstep_saved_registers();
    lstep_cpuid(7, registers);
    return (registers[EBX] & AVX2 && registers[EBX] & BMI2 && (saved & SAVES_YMM) == SAVES_YMM
                ? LSTEP_CPU_AVX2
                : 0) |
           (registers[EBX] & AVX512F && (saved & SAVES_ZMM) == SAVES_ZMM ? LSTEP_CPU_AVX512 : 0);
}

bool lstep_cpu_has(lstep_cpu_feature feature)
{
    /* Asked once, since a virtual machine takes microseconds over each CPUID. */
    static int64_t features;
    int64_t known = lstep_atomic_or(&features, 0);
    if (!known)
        known = lstep_atomic_or(&features, detect() | KNOWN);
    return (known & feature) != 0;
}

#else

bool lstep_cpu_has(lstep_cpu_feature feature)
{
    (void)feature;
    return false;
}

#endif
