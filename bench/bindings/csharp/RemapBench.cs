using System;
using System.Diagnostics;

namespace Lockstep.Bench
{
    // A port of bench/bindings/remap.c. It prints the least time of one pass in nanoseconds, and a
    // checksum of the result.
    internal static class RemapBench
    {
        private const uint IdCount = 1_000_000, RangeCount = 16, RangeIds = 100, Passes = 300;

        private static void Main()
        {
            var ranges = new IdRange[RangeCount];
            for (ulong i = 0; i < RangeCount; i++)
            {
                ranges[i] = new IdRange(
                    Ids.ProvisionalMin + i * RangeIds, IdCount + i * 2 * RangeIds, RangeIds);
            }
            using var table = new RemapTable(ranges);
            ulong[] ids = new ulong[IdCount];
            long leastTicks = long.MaxValue;
            for (int pass = 0; pass < Passes; pass++)
            {
                Fill(ids);
                long start = Stopwatch.GetTimestamp();
                table.Remap.Apply(ids);
                leastTicks = Math.Min(leastTicks, Stopwatch.GetTimestamp() - start);
            }
            ulong sum = 0;
            foreach (ulong id in ids)
                sum += id;
            Console.WriteLine($"{leastTicks * 1_000_000_000 / Stopwatch.Frequency} {sum}");
        }

        // One ID in a hundred is provisional.
        private static void Fill(ulong[] ids)
        {
            for (uint i = 0; i < IdCount; i++)
                ids[i] = i % 100 != 0 ? i : Ids.ProvisionalMin + i / 100 % (RangeCount * RangeIds);
        }
    }
}
