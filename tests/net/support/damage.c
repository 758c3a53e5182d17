#include "net/support/damage.h"

static size_t draw(uint64_t *seed, size_t bound)
{
    *seed = *seed * UINT64_C(6364136223846793005) + UINT64_C(1442695040888963407);
    return (size_t)(*seed >> 33) % bound;
}

static lstep_bytes noise_after(uint8_t *bytes, size_t kept, size_t size, uint64_t *seed)
{
    for (size_t i = kept; i < size; i++)
        bytes[i] = (uint8_t)draw(seed, 256);
    return (lstep_bytes){bytes, size};
}

lstep_bytes damage(lstep_bytes original, uint64_t *seed, uint8_t damaged[DAMAGED_BYTES_MAX])
{
    const size_t size = original.size;
    lstep_copy(damaged, original.data, size);
    switch (draw(seed, 8)) {
    case 0:
        return (lstep_bytes){damaged, draw(seed, size)};
    case 1:
        return noise_after(damaged, size, size + 1 + draw(seed, 32), seed);
    case 2:
        return noise_after(damaged, 2, size, seed);
    case 3:
        return noise_after(damaged, 0, 1 + draw(seed, draw(seed, 16) ? 200 : DAMAGED_BYTES_MAX),
                           seed);
    case 4: /* The head and the counter, which travel in the clear. */
        damaged[draw(seed, 5)] ^= (uint8_t)(1U << draw(seed, 8));
        return (lstep_bytes){damaged, size};
    default:
        damaged[draw(seed, size)] ^= (uint8_t)(1U << draw(seed, 8));
        return (lstep_bytes){damaged, size};
    }
}
