using System;
using Lockstep.Native;
using static Lockstep.Native.Api;

namespace Lockstep
{
    /// <summary>
    /// A remap of the game's own making, as for merging two maps. It needs no session.
    /// </summary>
    public sealed class RemapTable : IDisposable
    {
        private readonly NativeHandle handle;

        /// <summary>
        /// Makes a table from ranges in any order, whose sources must not overlap.
        /// </summary>
        public unsafe RemapTable(ReadOnlySpan<IdRange> ranges)
        {
            Library.Require();
            IntPtr table;
            nuint count = (nuint)ranges.Length;
            Result result;
            fixed (IdRange* first = &ranges.Start())
                result = (Result)lstep_remap_create((lstep_range*)first, count, &table);
            if (result != Result.Ok)
            {
                throw new LockstepException(result, result == Result.Memory
                    ? "there is no memory for the table"
                    : "sources overlap, a source is none, or a range passes the last ID");
            }
            handle = new NativeHandle(table, nameof(RemapTable), lstep_remap_destroy);
            Remap = new Remap(handle.Lease, table);
        }

        /// <summary>The table, to be applied like an event's.</summary>
        public Remap Remap { get; }

        /// <summary>Frees the table.</summary>
        public void Dispose() => handle.Dispose();
    }
}
