using System;

namespace Lockstep
{
    internal static class Arguments
    {
        internal static uint NotNegative(int value, string parameter) => value >= 0
            ? (uint)value
            : throw new ArgumentOutOfRangeException(parameter, value, "It cannot be negative.");

        internal static int Index(int value, int count, string parameter) =>
            value >= 0 && value < count
                ? value
                : throw new ArgumentOutOfRangeException(
                    parameter, value, $"It must be at least 0 and below {count}.");

        internal static void HasLength(ReadOnlySpan<byte> bytes, int length, string parameter)
        {
            if (bytes.Length != length)
                throw new ArgumentException($"It must have {length} bytes.", parameter);
        }
    }
}
