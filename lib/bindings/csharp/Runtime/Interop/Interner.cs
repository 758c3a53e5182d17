using System;
using System.Collections.Generic;
using static Lockstep.Native.Api;

namespace Lockstep
{
    // Gives the same string or array for the same bytes, so that a query which is made in every
    // frame allocates only when its answer changes.
    internal sealed unsafe class Interner
    {
        private const int BytesMax = 4 << 20;
        private const int OverheadBytes = 128;

        private readonly Dictionary<ulong, Entry> entries = new Dictionary<ulong, Entry>();
        private int byteCount;

        internal ReadOnlyMemory<byte> Bytes(void* bytes, uint count) =>
            Find(bytes, checked((int)count)).Bytes;

        internal string Text(byte* text)
        {
            Entry entry = Find(text, Utf8.Length(text));
            return entry.Text ??= Utf8.Decode(text);
        }

        private Entry Find(void* bytes, int count)
        {
            var wanted = new ReadOnlySpan<byte>(bytes, count);
            ulong hash = lstep_hash(bytes, (nuint)count);
            if (entries.TryGetValue(hash, out Entry? entry) && wanted.SequenceEqual(entry.Bytes))
                return entry;
            if (byteCount > BytesMax)
            {
                entries.Clear();
                byteCount = 0;
            }
            byteCount += count + OverheadBytes;
            return entries[hash] = new Entry(wanted.ToArray());
        }

        private sealed class Entry
        {
            internal Entry(byte[] bytes) => Bytes = bytes;

            internal byte[] Bytes { get; }

            internal string? Text { get; set; }
        }
    }
}
