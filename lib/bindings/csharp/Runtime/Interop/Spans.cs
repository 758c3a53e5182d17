using System;
using System.Runtime.InteropServices;

namespace Lockstep
{
    internal static class Spans
    {
        // For `fixed`. Debian's Mono declares ReadOnlySpan's GetPinnableReference, indexer and
        // enumerator differently from .NET Standard, so the binding uses none of them.
        internal static ref T Start<T>(this ReadOnlySpan<T> span) =>
            ref MemoryMarshal.GetReference(span);
    }
}
