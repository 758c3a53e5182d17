using System;
using Lockstep.Native;
using static Lockstep.Native.Api;

namespace Lockstep
{
    /// <summary>
    /// Names a map, a mod or another file by its BLAKE2b-256 hash and its length.
    /// </summary>
    public readonly unsafe struct ContentName : IEquatable<ContentName>
    {
        /// <summary>The length of the hash.</summary>
        public const int HashBytes = LSTEP_CONTENT_HASH_BYTES;

        /// <summary>Restores a name that the game has stored.</summary>
        public ContentName(ReadOnlySpan<byte> hash, ulong byteCount)
        {
            Arguments.HasLength(hash, HashBytes, nameof(hash));
            var raw = new lstep_content { byte_count = byteCount };
            hash.CopyTo(new Span<byte>(raw.hash, HashBytes));
            Raw = raw;
        }

        internal ContentName(lstep_content raw) => Raw = raw;

        /// <summary>The length of the item.</summary>
        public ulong ByteCount => Raw.byte_count;

        internal lstep_content Raw { get; }

        /// <summary>Whether both name the same bytes.</summary>
        public static bool operator ==(ContentName left, ContentName right) => left.Equals(right);

        /// <summary>Whether they name different bytes.</summary>
        public static bool operator !=(ContentName left, ContentName right) => !left.Equals(right);

        /// <summary>Hashes an item. Any thread may call it.</summary>
        public static ContentName Of(ReadOnlySpan<byte> bytes)
        {
            Library.Require();
            lstep_content raw;
            fixed (byte* first = &bytes.Start())
                _ = lstep_name_content(first, (nuint)bytes.Length, &raw); // Only a null fails.
            return new ContentName(raw);
        }

        /// <summary>A copy of the hash.</summary>
        public byte[] GetHash()
        {
            lstep_content raw = Raw;
            return new ReadOnlySpan<byte>(raw.hash, HashBytes).ToArray();
        }

        /// <inheritdoc/>
        public bool Equals(ContentName other)
        {
            lstep_content left = Raw, right = other.Raw;
            return ByteCount == other.ByteCount && new ReadOnlySpan<byte>(left.hash, HashBytes)
                .SequenceEqual(new ReadOnlySpan<byte>(right.hash, HashBytes));
        }

        /// <inheritdoc/>
        public override bool Equals(object? obj) => obj is ContentName other && Equals(other);

        /// <inheritdoc/>
        public override int GetHashCode()
        {
            lstep_content raw = Raw;
            return *(int*)raw.hash;
        }

        /// <summary>The hash in hexadecimal, which is safe as a file's name.</summary>
        public override string ToString() => Utf8.Hex(GetHash());
    }

    /// <summary>How far this peer is from having an item.</summary>
    public enum ContentState
    {
        /// <summary>The game has yet to give or fetch it.</summary>
        Wanted = LSTEP_CONTENT_WANTED,

        /// <summary>What the game gave is being hashed.</summary>
        Checking = LSTEP_CONTENT_CHECKING,

        /// <summary>It is arriving from other peers.</summary>
        Fetching = LSTEP_CONTENT_FETCHING,

        /// <summary>It is here, and verified.</summary>
        Ready = LSTEP_CONTENT_READY,
    }

    /// <summary>One item of the match's content. The game may keep it.</summary>
    public readonly struct ContentInfo
    {
        private readonly lstep_content_info raw;

        internal ContentInfo(lstep_content_info raw) => this.raw = raw;

        /// <summary>Its place in the host's list.</summary>
        public int Index => (int)raw.index;

        /// <summary>Its hash and length.</summary>
        public ContentName Name => new ContentName(raw.content);

        /// <summary>How far this peer is from having it.</summary>
        public ContentState State => (ContentState)raw.state;

        /// <summary>The peer that last served it, or none.</summary>
        public uint From => raw.from;

        /// <summary>The bytes that are here.</summary>
        public ulong DoneBytes => raw.done_bytes;
    }
}
