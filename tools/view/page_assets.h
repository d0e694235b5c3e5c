// The texts of page.html, page.css and the scripts, which the build embeds.

#ifndef TOOLS_VIEW_PAGE_ASSETS_H_
#define TOOLS_VIEW_PAGE_ASSETS_H_

namespace cfgkit::view {

extern const char kPageHtml[];
extern const char kPageCss[];
extern const char kPageJs[];

}  // namespace cfgkit::view

#endif  // TOOLS_VIEW_PAGE_ASSETS_H_
