/* Preloaded into KWin 5.27, whose virtual monitors, unlike real ones, give the screen cast no frames. */
#define _GNU_SOURCE
#include <dlfcn.h>

#define KWINS(name) ((void *(*)())dlsym(RTLD_NEXT, name))

static void *screen;

/* SceneDelegate::paint: afterwards, announce that the whole monitor has changed. */
void _ZN4KWin13SceneDelegate5paintEPNS_12RenderTargetERK7QRegion(void *self, void *target, void *region) {
  void *all, *output = KWINS("_ZNK4KWin13SceneDelegate6outputEv")(self);
  KWINS(__func__)(self, target, region);
  if (!output) return;
  screen = *(void **)target;
  KWINS("_ZN7QRegionC1EiiiiNS_10RegionTypeE")(&all, 0, 0, WIDTH, HEIGHT, 0);
  KWINS("_ZN4KWin6Output12outputChangeERK7QRegion")(output, &all);
}

/* GLFramebuffer::blitFromFramebuffer: copy from what was just painted, which is in pixels and upside down. */
void _ZN4KWin13GLFramebuffer19blitFromFramebufferERK5QRectS3_j(void *self, int *from, void *to, int filter) {
  int whole[] = {0, HEIGHT, WIDTH - 1, -1};
  KWINS("_ZN4KWin13GLFramebuffer15pushFramebufferEPS0_")(screen);
  KWINS(__func__)(self, from[3] < from[1] ? whole : from, to, filter);
  KWINS("_ZN4KWin13GLFramebuffer14popFramebufferEv")();
}
