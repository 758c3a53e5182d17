/* Which vector instructions an x86-64 CPU and its operating system allow. */
#ifndef LSTEP_IDS_CPU_H
#define LSTEP_IDS_CPU_H

#include "base/compiler.h"

/* Each includes POPCNT, and the first includes BMI2. */
typedef enum lstep_cpu_feature { LSTEP_CPU_AVX2 = 1, LSTEP_CPU_AVX512 = 2 } lstep_cpu_feature;

bool lstep_cpu_has(lstep_cpu_feature feature);

#endif
