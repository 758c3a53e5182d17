using System;
using System.Collections.Concurrent;
using System.Threading;

namespace Lockstep.Tests
{
    // Mailboxes in memory, each with an address.
    internal sealed class Network : IDisposable
    {
        public ConcurrentDictionary<TransportAddress, Mailbox> Mailboxes { get; } = new();

        public Mailbox Add(params byte[] address)
        {
            var own = new TransportAddress(address);
            return Mailboxes[own] =
                address.Length == 18 ? new UdpMailbox(this, own) : new Mailbox(this, own);
        }

        public void Dispose() => Mailboxes.Clear();
    }

    internal class Mailbox : IWaitingTransport
    {
        private readonly ConcurrentQueue<(byte[] Bytes, TransportAddress From)> letters = new();
        private readonly Network network;
        private bool isWoken;

        public Mailbox(Network network, TransportAddress address)
        {
            this.network = network;
            Address = address;
        }

        public TransportAddress Address { get; }

        public Action? OnReceive { get; set; }

        // Not null: it claims to have received this many bytes, once.
        public int? FalseCount { get; set; }

        public int DatagramBytesMax => 1100;

        public bool Send(ReadOnlySpan<byte> datagram, in Route route)
        {
            Checks.True(datagram.Length <= DatagramBytesMax);
            if (network.Mailboxes.TryGetValue(route.Remote, out Mailbox? to))
            {
                to.letters.Enqueue((datagram.ToArray(), Address));
                to.Wake();
            }
            return true;
        }

        public bool Receive(Span<byte> buffer, out int byteCount, out Route route)
        {
            OnReceive?.Invoke();
            bool hasLetter = letters.TryDequeue(out var letter) || FalseCount != null;
            letter.Bytes.CopyTo(buffer);
            byteCount = FalseCount ?? letter.Bytes?.Length ?? 0;
            FalseCount = null;
            route = new Route(letter.From, Address);
            return hasLetter;
        }

        public void Wait(int timeoutMs)
        {
            lock (letters)
            {
                if (!isWoken && letters.IsEmpty)
                    Monitor.Wait(letters, timeoutMs);
                isWoken = false;
            }
        }

        public void Wake()
        {
            lock (letters)
            {
                isWoken = true;
                Monitor.Pulse(letters);
            }
        }
    }

    internal sealed class UdpMailbox : Mailbox, IUdpTransport
    {
        public UdpMailbox(Network network, TransportAddress address)
            : base(network, address)
        {
        }

        public int ListAddresses(Span<TransportAddress> addresses)
        {
            addresses[0] = Address;
            return 1;
        }
    }
}
