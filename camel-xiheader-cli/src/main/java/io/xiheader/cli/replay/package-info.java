/** Replays saved messages against the outcomes that are expected of them. */
@NullMarked
package io.xiheader.cli.replay;

import org.jspecify.annotations.NullMarked;
