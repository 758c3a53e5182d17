using System;
using System.Text;

namespace Lockstep
{
    // Text to and from C.
    internal static unsafe class Utf8
    {
        private static readonly UTF8Encoding Strict = new UTF8Encoding(false, true);

        // With its terminator, and in `buffer` if it fits there.
        internal static byte[] Encode(string text, string parameter, byte[]? buffer = null)
        {
            if (text == null)
                throw new ArgumentNullException(parameter);
            if (text.Contains('\0'))
                throw new ArgumentException("The text has a NUL character in it.", parameter);
            int length = Strict.GetByteCount(text);
            byte[] bytes = buffer != null && length < buffer.Length ? buffer : new byte[length + 1];
            bytes[Strict.GetBytes(text, 0, text.Length, bytes, 0)] = 0;
            return bytes;
        }

        internal static byte[]? EncodeOptional(string? text, string parameter) =>
            text == null ? null : Encode(text, parameter);

        internal static int Length(byte* text)
        {
            int length = 0;
            while (text[length] != 0)
                length++;
            return length;
        }

        internal static string Decode(byte* text) => Encoding.UTF8.GetString(text, Length(text));

        internal static string Hex(ReadOnlySpan<byte> bytes) =>
            BitConverter.ToString(bytes.ToArray()).Replace("-", "").ToLowerInvariant();
    }
}
