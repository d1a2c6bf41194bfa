/** The web console and its JSON API. */
@NullMarked
package io.xiheader.console;

import org.jspecify.annotations.NullMarked;
