using System;
using System.Buffers.Binary;
using System.Collections.Generic;
using System.Linq;
using System.Runtime.InteropServices;
using System.Threading.Tasks;
using static Lockstep.Tests.Checks;

namespace Lockstep.Tests
{
    internal static class RemapTests
    {
        public static void EveryFormAgreesWithADictionary()
        {
            for (int seed = 1; seed <= 200; seed++)
            {
                var random = new Random(seed);
                ulong first = seed % 2 == 0 ? Ids.ProvisionalMin : 1, next = first;
                var model = new Dictionary<ulong, ulong>();
                var ranges = new List<IdRange>();
                for (int left = random.Next(20); left > 0; left--)
                {
                    next += (ulong)random.Next(4);
                    ulong to = random.Next(5) == 0 ? Ids.None : (ulong)random.Next(1, 500);
                    var range = new IdRange(next, to, (ulong)random.Next(1, 9));
                    for (ulong i = 0; i < range.Count; i++)
                        model[next++] = to == Ids.None ? Ids.None : to + i;
                    ranges.Insert(random.Next(ranges.Count + 1), range);
                }
                ulong[] ids = Enumerable.Range(0, random.Next(100))
                    .Select(_ => first - 1 + (ulong)random.Next((int)(next - first) + 5)).ToArray();
                using var table = new RemapTable(ranges.ToArray());
                ulong[] expected = ids.Select(id => model.GetValueOrDefault(id, id)).ToArray();
                Compare(table.Remap, ids, expected);
                CompareStrided(table.Remap, ids, random.Next(8, 30));
            }
        }

        public static void RangesComeBackSortedAndMerged()
        {
            using var table = new RemapTable(new IdRange[] { new(7, 22, 3), new(5, 20, 2) });
            True(table.Remap.TryGetRange(0, out IdRange range));
            Equal((5UL, 20UL, 5UL), (range.From, range.To, range.Count));
            True(!table.Remap.TryGetRange(1, out _));
            True(!table.Remap.IsEmpty && default(Remap).IsEmpty);
        }

        public static void BadRangesStridesAndOffsetsAreRefused()
        {
            var range = new IdRange(5, 20, 2);
            Refused(Result.Argument, () => new RemapTable(new[] { range, range }).Dispose());
            using var table = new RemapTable(new[] { range });
            Remap remap = table.Remap;
            Throws<ArgumentOutOfRangeException>(() => remap.ApplyStrided(new byte[64], 7, 1));
            Throws<ArgumentOutOfRangeException>(() => remap.ApplyStrided(new byte[23], 16, 2));
            Throws<ArgumentOutOfRangeException>(() => remap.ApplyStrided(new byte[64], 8, -1));
            Throws<ArgumentOutOfRangeException>(() => remap.ApplyStrided(new byte[64], 1 << 30, 5));
            Throws<ArgumentOutOfRangeException>(() => remap.Apply(new Unit[2].AsSpan(), 6));
            Throws<ArgumentOutOfRangeException>(() => remap.Apply(new Unit[2].AsSpan(), -1));
            Throws<ArgumentOutOfRangeException>(() => remap.Apply(new int[8].AsSpan(), 0));
            Throws<ArgumentOutOfRangeException>(() => remap.TryGetRange(-1, out _));
            table.Dispose();
            Throws<ObjectDisposedException>(() => remap.Apply(new ulong[1]));
        }

        public static void ManyThreadsApplyAnEventsRemap()
        {
            using Session session = Started();
            ulong provisional = session.Submit(Side, Bytes(1), createCount: 1).FirstId;
            Remap remap = RunTurn(session).Remap;
            ulong[] ids = Enumerable.Repeat(provisional, 64_000).ToArray();
            Parallel.For(0, 64, part => remap.Apply(ids.AsSpan(part * 1000, 1000)));
            True(ids.All(id => id == 1));
        }

        private static void Compare(Remap remap, ulong[] ids, ulong[] expected)
        {
            ulong[] whole = ids.ToArray(), singly = ids.ToArray();
            Unit[] units =
                ids.Select(id => new Unit { Before = 7, Target = id, After = 9 }).ToArray();
            remap.Apply(whole);
            for (int i = 0; i < singly.Length; i++)
                remap.Apply(ref singly[i]);
            remap.Apply(units.AsSpan(), (int)Marshal.OffsetOf<Unit>(nameof(Unit.Target)));
            Same(expected, whole);
            Same(expected, singly);
            Same(expected, units.Select(unit => unit.Target));
            True(units.All(unit => unit.Before == 7 && unit.After == 9));
        }

        private static void CompareStrided(Remap remap, ulong[] ids, int stride)
        {
            byte[] bytes = new byte[ids.Length * stride], expected = new byte[bytes.Length];
            for (int i = 0; i < ids.Length; i++)
            {
                BinaryPrimitives.WriteUInt64LittleEndian(bytes.AsSpan(i * stride), ids[i]);
                remap.Apply(ref ids[i]);
                BinaryPrimitives.WriteUInt64LittleEndian(expected.AsSpan(i * stride), ids[i]);
            }
            remap.ApplyStrided(bytes, stride, ids.Length);
            Same(expected, bytes);
        }

        [StructLayout(LayoutKind.Sequential, Pack = 1)]
        private struct Unit
        {
            public int Before;
            public ulong Target;
            public byte After;
        }
    }
}
