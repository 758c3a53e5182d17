using System;

namespace Lockstep
{
    // Managed copies of what one poll gave. A span cannot be revoked, so none may point at memory
    // that the library frees.
    internal sealed class Arena<T>
        where T : unmanaged
    {
        private T[] items = new T[256];
        private int used;

        internal void Reset() => used = 0;

        internal unsafe ReadOnlyMemory<T> Copy(void* source, uint count)
        {
            int length = checked((int)count);
            if (length > items.Length - used)
            {
                // Earlier copies keep the old array alive.
                items = new T[Math.Max(length, checked(2 * items.Length))];
                used = 0;
            }
            var copy = new Memory<T>(items, used, length);
            new ReadOnlySpan<T>(source, length).CopyTo(copy.Span);
            used += length;
            return copy;
        }
    }
}
