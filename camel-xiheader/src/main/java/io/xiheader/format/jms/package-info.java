/** The XI header as JMS properties. */
@NullMarked
package io.xiheader.format.jms;

import org.jspecify.annotations.NullMarked;
