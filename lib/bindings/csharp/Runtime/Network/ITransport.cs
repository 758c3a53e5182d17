using System;

namespace Lockstep
{
    /// <summary>
    /// Carries a session's encrypted datagrams, and may lose, repeat and reorder them. Its methods
    /// run inside the game's calls to the session, and on the library's network thread unless the
    /// session has <see cref="SessionFlags.NoThread"/>. They may not call a session. If one throws,
    /// <see cref="Session.Poll"/> throws in turn.
    /// </summary>
    public interface ITransport
    {
        /// <summary>The largest datagram that it carries: at least 1,024, or 0 for 1,200.</summary>
        int DatagramBytesMax { get; }

        /// <summary>
        /// Sends without blocking. It gives false if there is no room now, and otherwise true, even
        /// if the datagram is lost. Other peers can name any address, so check it.
        /// </summary>
        bool Send(ReadOnlySpan<byte> datagram, in Route route);

        /// <summary>
        /// Takes one datagram without blocking, or gives false if none waits. For one that does not
        /// fit, it gives true and a count of 0.
        /// </summary>
        bool Receive(Span<byte> buffer, out int byteCount, out Route route);
    }

    /// <summary>
    /// A transport that can sleep, so that the library need not try it every millisecond.
    /// </summary>
    public interface IWaitingTransport : ITransport
    {
        /// <summary>
        /// Sleeps until a datagram waits, <see cref="Wake"/> is or has been called, or the time is
        /// up.
        /// </summary>
        void Wait(int timeoutMs);

        /// <summary>Ends a wait. Only this method can run at the same time as another.</summary>
        void Wake();
    }

    /// <summary>
    /// A transport that carries real UDP, so that IP addresses and invite codes work on it. An
    /// address is 16 bytes of IPv6 address, 2 of port and perhaps 4 of scope, each with its highest
    /// byte first.
    /// </summary>
    public interface IUdpTransport : ITransport
    {
        /// <summary>
        /// Fills in this machine's own addresses and gives their count, which may be 0.
        /// </summary>
        int ListAddresses(Span<TransportAddress> addresses);
    }

    /// <summary>The two ends of a datagram.</summary>
    public readonly struct Route
    {
        /// <summary>
        /// Makes one. Only an <see cref="IUdpTransport"/> has a use for the last two arguments.
        /// </summary>
        public Route(TransportAddress remote, TransportAddress local = default, int hopLimit = 0)
        {
            Remote = remote;
            Local = local;
            HopLimit = hopLimit;
        }

        /// <summary>The peer that it goes to or came from.</summary>
        public TransportAddress Remote { get; }

        /// <summary>
        /// This machine's address that it should leave from or came to, if that is known.
        /// </summary>
        public TransportAddress Local { get; }

        /// <summary>Sending: the IPv4 time to live, or 0 for the usual one.</summary>
        public int HopLimit { get; }
    }
}
