/** The queue adapter's header block and JMS, as wire forms of an exchange. */
@NullMarked
package io.xiheader.component.adapter;

import org.jspecify.annotations.NullMarked;
