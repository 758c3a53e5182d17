/* The parts of the play screen, and what they draw from. */
#ifndef GAME_SCREENS_SCENE_H
#define GAME_SCREENS_SCENE_H

#include "app.h"
#include "paint/buildings.h"

enum { SIDEBAR_LEFT = 960, OVERLAY_WIDTH = 276 };

/* What is on screen in this frame: the turn being shown, or else the player's plan. */
struct scene {
    const struct world *world;
    const struct sky *sky;
    point sun;
    float zoom;
    int own;       /* The player's planet, or NO_PLANET. */
    bool planning; /* Orders can be given now. */
};

point on_map(const struct scene *scene, vector position);
struct pose pose_on_map(const struct scene *scene, int planet);

void draw_map(struct app *app, const struct scene *scene);
void draw_trails(struct app *app, const struct scene *scene);
void draw_blasts(struct app *app, const struct scene *scene);

/* Draws the free sites and the selection around the player's planet, and answers clicks there. */
void work_on_planet(struct app *app, const struct scene *scene, struct pose pose);
/* Draws where the player's shots will go, and lets the mouse and keys aim. */
void work_on_aim(struct app *app, const struct scene *scene);
void choose_tool(struct app *app, enum building_kind kind);
/* The site of the selected gun, or -1. */
int selected_site(const struct app *app, const struct scene *scene);
/* Guns with no order to fire, as far as the energy left can pay for them. */
int idle_guns(const struct scene *scene);

void draw_sidebar(struct app *app, const struct scene *scene);
void draw_build_controls(struct app *app, const struct scene *scene);
void draw_replay_controls(struct app *app);
void draw_id_tags(struct app *app, const struct scene *scene);
void draw_overlay(struct app *app, const struct scene *scene);

#endif
