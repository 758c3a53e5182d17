using System;
using static Lockstep.Native.Api;

namespace Lockstep
{
    /// <summary>The calls that need no session. Any thread may make them.</summary>
    public static unsafe class Library
    {
        /// <summary>For a duration in milliseconds: no limit.</summary>
        public const uint Forever = LSTEP_FOREVER;

        /// <summary>The longest name of a peer, a game or a section, in bytes of UTF-8.</summary>
        public const int NameBytesMax = LSTEP_NAME_MAX;

        /// <summary>The longest address that the library writes.</summary>
        public const int AddressLengthMax = LSTEP_ADDRESS_MAX;

        /// <summary>The length of an invite code, with its dashes.</summary>
        public const int InviteLengthMax = LSTEP_INVITE_MAX;

        /// <summary>The most input that a side can hold.</summary>
        public const int InputBytesMax = LSTEP_INPUT_BYTES_MAX;

        /// <summary>The most that <see cref="Session.SetPeerData"/> takes.</summary>
        public const int PeerDataBytesMax = LSTEP_PEER_DATA_MAX;

        /// <summary>The most sections that can be reported for one turn.</summary>
        public const int SectionsMax = LSTEP_SECTIONS_MAX;

        /// <summary>The most items that <see cref="Session.SetContent"/> takes.</summary>
        public const int ContentItemsMax = LSTEP_CONTENT_MAX;

        private static bool isChecked;

        /// <summary>The version of the native library that is loaded.</summary>
        public static string NativeVersion => Utf8.Decode(lstep_version());

        /// <summary>Hashes bytes with XXH3, which gives the same result on every machine.</summary>
        public static ulong Hash(ReadOnlySpan<byte> bytes)
        {
            Require();
            fixed (byte* first = &bytes.Start())
                return lstep_hash(first, (nuint)bytes.Length);
        }

        /// <summary>
        /// Checks an invite code that a player has typed. It gives <see cref="Result.Damaged"/> for
        /// a mistyped code, <see cref="Result.Version"/> for a later release's, and
        /// <see cref="Result.Argument"/> for other text, such as an address.
        /// </summary>
        public static Result CheckInvite(string text)
        {
            Require();
            fixed (byte* encoded = Utf8.Encode(text, nameof(text)))
                return (Result)lstep_check_invite(encoded);
        }

        /// <summary>The C constant's name, such as <c>LSTEP_ERR_FULL</c>.</summary>
        public static string NameOf(Result result)
        {
            Require();
            return Utf8.Decode(lstep_result_name((int)result));
        }

        /// <summary>The C constant's name, such as <c>LSTEP_DROP_OLD_EPOCH</c>.</summary>
        public static string NameOf(DropReason reason)
        {
            Require();
            return Utf8.Decode(lstep_drop_reason_name((int)reason));
        }

        /// <summary>The C constant's name, such as <c>LSTEP_PATH_RELAYED</c>.</summary>
        public static string NameOf(PathKind kind)
        {
            Require();
            return Utf8.Decode(lstep_path_kind_name((int)kind));
        }

        // Not in a static constructor, which would hide the message in another exception.
        internal static void Require()
        {
            if (isChecked)
                return;
            var found = new Version(NativeVersion);
            var needed = new Version(LSTEP_VERSION);
            if (found.Major != needed.Major || found < needed)
            {
                throw new LockstepException(
                    Result.Version,
                    $"the native lockstep library is version {found}, and this binding needs " +
                    $"{needed} or a later {needed.Major}.x");
            }
            isChecked = true;
        }
    }
}
