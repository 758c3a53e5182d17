#include "platform/socket_singly.h"

size_t lstep_socket_send_batch(lstep_socket *through, const lstep_parcel *parcels, size_t count)
{
    return lstep_socket_send_singly(through, parcels, count);
}

size_t lstep_socket_receive_batch(const lstep_socket *through, lstep_parcel *parcels, size_t count)
{
    return lstep_socket_receive_singly(through, parcels, count);
}
