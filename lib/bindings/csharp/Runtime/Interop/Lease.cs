using System;

namespace Lockstep
{
    // The right to read what one poll gave. It also keeps the session from being collected.
    internal readonly struct Lease
    {
        private readonly NativeHandle? handle;
        private readonly long generation;

        internal Lease(NativeHandle handle, long generation)
        {
            this.handle = handle;
            this.generation = generation;
        }

        internal bool IsDefault => handle == null;

        private NativeHandle Handle =>
            handle ?? throw new InvalidOperationException("This value came from no session.");

        internal static InvalidOperationException Expired() => new InvalidOperationException(
            "An event, and what came from it, is valid only until the next Poll.");

        internal void Check() => Handle.Check(generation);

        internal NativeHandle.Use Read() => Handle.Read(generation);

        internal ReadOnlySpan<T> Span<T>(ReadOnlyMemory<T> memory)
        {
            Check();
            return memory.Span;
        }
    }
}
