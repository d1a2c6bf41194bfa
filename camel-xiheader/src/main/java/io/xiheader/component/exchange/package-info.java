/** How an XI message lives on a Camel exchange, and what the steps share. */
@NullMarked
package io.xiheader.component.exchange;

import org.jspecify.annotations.NullMarked;
