using System;
using Lockstep.Native;
using static Lockstep.Native.Api;

namespace Lockstep
{
    /// <summary>
    /// Names a peer on a transport, such as by its account. It must name the same peer on every
    /// machine. The default value is no address.
    /// </summary>
    public readonly unsafe struct TransportAddress : IEquatable<TransportAddress>
    {
        /// <summary>The length of the longest address.</summary>
        public const int BytesMax = LSTEP_TRANSPORT_ADDRESS_MAX;

        /// <summary>Makes an address of up to <see cref="BytesMax"/> bytes.</summary>
        public TransportAddress(ReadOnlySpan<byte> bytes)
        {
            if (bytes.Length > BytesMax)
                throw new ArgumentException($"It has over {BytesMax} bytes.", nameof(bytes));
            var raw = new lstep_transport_address { byte_count = (uint)bytes.Length };
            bytes.CopyTo(new Span<byte>(raw.bytes, BytesMax));
            Raw = raw;
        }

        internal TransportAddress(lstep_transport_address raw) => Raw = raw;

        /// <summary>How many bytes it has.</summary>
        public int Length => (int)Raw.byte_count;

        internal lstep_transport_address Raw { get; }

        /// <summary>Whether their bytes are equal.</summary>
        public static bool operator ==(TransportAddress left, TransportAddress right) =>
            left.Equals(right);

        /// <summary>Whether their bytes differ.</summary>
        public static bool operator !=(TransportAddress left, TransportAddress right) =>
            !left.Equals(right);

        /// <summary>Copies its bytes out.</summary>
        public void CopyTo(Span<byte> destination)
        {
            lstep_transport_address raw = Raw;
            Bytes(&raw).CopyTo(destination);
        }

        /// <inheritdoc/>
        public bool Equals(TransportAddress other)
        {
            lstep_transport_address left = Raw, right = other.Raw;
            return Bytes(&left).SequenceEqual(Bytes(&right));
        }

        /// <inheritdoc/>
        public override bool Equals(object? obj) => obj is TransportAddress other && Equals(other);

        /// <inheritdoc/>
        public override int GetHashCode()
        {
            lstep_transport_address raw = Raw;
            var hash = default(HashCode);
            for (int i = 0; i < Length; i++)
                hash.Add((int)raw.bytes[i]);
            return hash.ToHashCode();
        }

        /// <summary>Its bytes in hexadecimal.</summary>
        public override string ToString()
        {
            lstep_transport_address raw = Raw;
            return Utf8.Hex(Bytes(&raw));
        }

        private static ReadOnlySpan<byte> Bytes(lstep_transport_address* raw) =>
            new ReadOnlySpan<byte>(raw->bytes, BytesMax).Slice(0, (int)raw->byte_count);
    }
}
