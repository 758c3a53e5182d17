using System;
using Lockstep.Native;
using static Lockstep.Native.Api;

namespace Lockstep
{
    /// <summary>
    /// A table that swaps IDs. It is valid for as long as the event or the <see cref="RemapTable"/>
    /// that it came from, and many threads may apply it at once. The default value changes nothing.
    /// </summary>
    public readonly unsafe struct Remap
    {
        private readonly Lease lease;
        private readonly IntPtr table;

        internal Remap(Lease lease, IntPtr table)
        {
            this.lease = lease;
            this.table = table;
        }

        /// <summary>Whether it changes no ID, so that a game can skip its own loops.</summary>
        public bool IsEmpty => !TryGetRange(0, out _);

        /// <summary>Swaps one ID.</summary>
        public void Apply(ref ulong id)
        {
            fixed (ulong* first = &id)
                Apply(new Span<ulong>(first, 1));
        }

        /// <summary>
        /// Swaps IDs in place, with no copy. An ID that is in no range stays as it is.
        /// </summary>
        public void Apply(Span<ulong> ids)
        {
            if (lease.IsDefault)
                return;
            using var use = lease.Read();
            fixed (ulong* first = ids)
                lstep_remap_apply(table, first, (nuint)ids.Length);
        }

        /// <summary>Swaps the ID that lies <c>offset</c> bytes into each struct.</summary>
        public void Apply<T>(Span<T> items, int offset)
            where T : unmanaged
        {
            if (offset < 0 || offset > sizeof(T) - sizeof(ulong))
            {
                throw new ArgumentOutOfRangeException(
                    nameof(offset), offset, $"No ID fits there in a struct of {sizeof(T)} bytes.");
            }
            fixed (T* first = items)
                ApplyStrided((byte*)first + offset, sizeof(T), items.Length);
        }

        /// <summary>
        /// Swaps <c>count</c> IDs that lie <c>stride</c> bytes apart, from the first byte on. They
        /// need no alignment.
        /// </summary>
        public void ApplyStrided(Span<byte> bytes, int stride, int count)
        {
            if (stride < sizeof(ulong))
                throw new ArgumentOutOfRangeException(nameof(stride), stride, "The least is 8.");
            if (count < 0 || (count > 0 && (count - 1L) * stride + sizeof(ulong) > bytes.Length))
            {
                throw new ArgumentOutOfRangeException(
                    nameof(count), count, $"That many IDs do not fit in {bytes.Length} bytes.");
            }
            fixed (byte* first = bytes)
                ApplyStrided(first, stride, count);
        }

        /// <summary>
        /// Reads the ranges, which are sorted and merged. It gives false past the last.
        /// </summary>
        public bool TryGetRange(int index, out IdRange range)
        {
            nuint at = Arguments.NotNegative(index, nameof(index));
            range = default;
            if (lease.IsDefault)
                return false;
            using var use = lease.Read();
            lstep_range* found = lstep_remap_range(table, at);
            if (found != null)
                range = *(IdRange*)found;
            return found != null;
        }

        private void ApplyStrided(byte* first, int stride, int count)
        {
            if (lease.IsDefault)
                return;
            using var use = lease.Read();
            lstep_remap_apply_strided(table, first, (nuint)stride, (nuint)count);
        }
    }
}
