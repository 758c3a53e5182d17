/* Tells Godot about the classes. */
#ifndef GODOT_REGISTRY_H
#define GODOT_REGISTRY_H

void register_classes(void);
void unregister_classes(void);

#endif
