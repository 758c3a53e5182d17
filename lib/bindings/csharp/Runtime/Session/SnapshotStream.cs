using System;
using System.IO;

namespace Lockstep
{
    /// <summary>
    /// A snapshot that is being written into the library's memory. <see cref="Commit"/> gives it to
    /// the match, and disposing it before that discards it.
    /// </summary>
    public sealed unsafe class SnapshotStream : Stream
    {
        private readonly Session session;
        private readonly byte* bytes;
        private readonly int capacity;
        private int position;
        private int length;

        internal SnapshotStream(Session session, byte* bytes, int capacity)
        {
            this.session = session;
            this.bytes = bytes;
            this.capacity = capacity;
        }

        /// <inheritdoc/>
        public override bool CanRead => false;

        /// <inheritdoc/>
        public override bool CanSeek => CanWrite;

        /// <inheritdoc/>
        public override bool CanWrite => session.Holds(this);

        /// <inheritdoc/>
        public override long Length => length;

        /// <summary>
        /// Where the next write goes. It cannot be set past what has been written.
        /// </summary>
        public override long Position
        {
            get => position;
            set => position = value >= 0 && value <= length
                ? (int)value
                : throw new ArgumentOutOfRangeException(
                    nameof(value), value, $"Only {length} bytes have been written.");
        }

        /// <summary>
        /// As <see cref="Session.GiveSnapshot"/>, for what has been written. It closes the stream.
        /// </summary>
        public void Commit(ulong nextTurn) => session.Commit(this, nextTurn, length);

        /// <inheritdoc/>
        public override void Write(ReadOnlySpan<byte> buffer)
        {
            using var use = session.Enter(this);
            if (buffer.Length > capacity - position)
                throw new NotSupportedException($"Only {capacity} bytes are reserved.");
            buffer.CopyTo(new Span<byte>(bytes + position, buffer.Length));
            position += buffer.Length;
            length = Math.Max(length, position);
        }

        /// <inheritdoc/>
        public override void Write(byte[] buffer, int offset, int count) =>
            Write(new ReadOnlySpan<byte>(buffer, offset, count));

        /// <inheritdoc/>
        public override void WriteByte(byte value) => Write(new ReadOnlySpan<byte>(&value, 1));

        /// <inheritdoc/>
        public override long Seek(long offset, SeekOrigin origin) => Position = origin switch
        {
            SeekOrigin.Begin => offset,
            SeekOrigin.Current => position + offset,
            SeekOrigin.End => length + offset,
            _ => throw new ArgumentOutOfRangeException(nameof(origin)),
        };

        /// <summary>It does nothing, as no write is buffered.</summary>
        public override void Flush()
        {
        }

        /// <summary>It is not supported.</summary>
        public override int Read(byte[] buffer, int offset, int count) =>
            throw new NotSupportedException("A snapshot stream cannot be read.");

        /// <summary>It is not supported.</summary>
        public override void SetLength(long value) =>
            throw new NotSupportedException("A snapshot is as long as what has been written.");

        /// <inheritdoc/>
        protected override void Dispose(bool disposing)
        {
            if (disposing && session.Holds(this))
                session.Discard(this);
            base.Dispose(disposing);
        }
    }
}
