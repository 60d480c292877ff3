/* The life of an object: the context keeps a list of them, to destroy those that are left. */
#include "raster/objects/resource.h"

#include "raster/context.h"

void *rst_resource_create(rst_context *context, size_t size)
{
    resource *r = rst_allocate_zeroed(context, 1, size);
    if (!r)
        return NULL;
    r->context = context;
    r->previous = &context->resources;
    r->next = context->resources.next;
    r->previous->next = r;
    r->next->previous = r;
    return r;
}

bool rst_resource_reserve(resource *r, size_t size)
{
    if (r->storage && size <= r->storage_size)
        return true;
    void *larger = rst_allocate(r->context, 1, size);
    if (!larger)
        return false;
    rst_release(r->context, r->storage);
    r->storage = larger;
    r->storage_size = size;
    return true;
}

bool rst_resource_in_use(const resource *r)
{
    return r->context->pass.open && r->last_pass == r->context->pass.serial;
}

void rst_resource_destroy(resource *r)
{
    if (!r)
        return;
    if (rst_resource_in_use(r))
        rst_pass_let_go(r->context, r);
    r->previous->next = r->next;
    r->next->previous = r->previous;
    rst_release(r->context, r->storage);
    rst_release(r->context, r);
}
