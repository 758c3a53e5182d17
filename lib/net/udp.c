#include "net/udp.h"

#include "net/platform.h"

ENetSocket lstep_udp_open(lstep_address address)
{
    const ENetAddress local = lstep_address_to_enet(address);
    const ENetSocket socket = enet_socket_create(ENET_SOCKET_TYPE_DATAGRAM);
    if (socket == ENET_SOCKET_NULL || enet_socket_bind(socket, &local) != 0) {
        lstep_udp_close(socket);
        return ENET_SOCKET_NULL;
    }
    enet_socket_set_option(socket, ENET_SOCKOPT_NONBLOCK, 1);
    enet_socket_set_option(socket, ENET_SOCKOPT_BROADCAST, 1);
    lstep_keep_from_children(socket);
    return socket;
}

void lstep_udp_close(ENetSocket socket)
{
    if (socket != ENET_SOCKET_NULL)
        enet_socket_destroy(socket);
}

void lstep_udp_send(ENetSocket socket, lstep_address to, lstep_bytes datagram)
{
    const ENetAddress address = lstep_address_to_enet(to);
    const ENetBuffer buffer = {.data = (void *)datagram.data, .dataLength = datagram.size};
    enet_socket_send(socket, &address, &buffer, 1);
}

bool lstep_udp_receive(ENetSocket socket, lstep_address *from, lstep_datagram *datagram)
{
    ENetAddress address = {0};
    ENetBuffer buffer = {.data = datagram->data, .dataLength = sizeof datagram->data};
    const int size = enet_socket_receive(socket, &address, &buffer, 1);
    *from = lstep_address_from_enet(address);
    datagram->size = size > 0 ? (size_t)size : 0;
    return size != 0 || lstep_udp_has_sender(address);
}
