# shellcheck shell=bash disable=SC2154 # a part of ../run, which sets the variables

# A feature of the jars with these names in lib, in place of camel-karaf's feature of that name.
stand_in_feature() {
  local name camel=4.18.0 imports='org.apache.camel*;version="[4.14,5)",*;resolution:=optional'
  echo "<feature name='$1' version='$camel'><feature prerequisite='true'>wrap</feature>"
  for name in "${@:2}"; do
    printf '<bundle>wrap:file:%s' "$PWD/lib/$name.jar"
    case $name in
      camel-core-osgi) printf '%s' "\$overwrite=merge&amp;Import-Package=$imports" ;;
      camel-*) printf '%s' "\$Bundle-SymbolicName=$name&amp;Bundle-Version=$camel&amp;Export-Package=org.apache.camel*;version=$camel" ;;
    esac
    echo '</bundle>'
  done
  echo '</feature>'
}

# camel-karaf's own discovery bundle, camel-core-osgi, over Camel's plain jars.
stand_in_features() {
  local core
  mapfile -t core < <(basename -s .jar lib/camel-*.jar | grep -Ev '^camel-(attachments|ftp|http|xiheader)')
  echo '<features xmlns="http://karaf.apache.org/xmlns/features/v1.6.0" name="stand-in">'
  stand_in_feature camel-core "${core[@]}"
  stand_in_feature camel-http camel-http camel-http-base camel-http-common httpclient5 httpcore5 httpcore5-h2 jakarta.servlet-api
  stand_in_feature camel-ftp camel-ftp commons-net jsch
  echo '</features>'
}

# A Karaf that opens no port of its own, and finds everything in the local repository.
unpack_karaf() {
  mkdir karaf
  tar -xzf lib/apache-karaf.tar.gz -C karaf --strip-components=1
  sed -i -E '/^ +(ssh|management)\//d' karaf/etc/org.apache.karaf.features.cfg
  echo 'karaf.shutdown.port=-1' >>karaf/etc/custom.properties
  cat >karaf/etc/org.ops4j.pax.url.mvn.cfg <<EOF
org.ops4j.pax.url.mvn.offline=true
org.ops4j.pax.url.mvn.localRepository=$PWD/karaf/data/repository
org.ops4j.pax.url.mvn.defaultRepositories=file:$PWD/karaf/system@id=system@snapshots,file:$repository@id=local@snapshots
EOF
}

# Types a command into the console, and waits until it has run.
karaf() {
  commands=$((${commands:-0} + 1))
  printf '%s\nlog:log -l WARN "Command %s has run"\n' "$1" "$commands" >&3
  eventually grep "Command $commands has run" karaf/data/log/karaf.log
  if grep -a -A20 'Error executing command' console.log; then
    return 1
  fi
}

# The console opens before the boot features have brought their commands.
takes_commands() {
  grep -q 'FeaturesServiceImpl.*Done\.' karaf/data/log/karaf.log || return 1
  echo 'bundle:id 0; system:version; log:log -l WARN "The commands are there"' >&3
  grep -q 'The commands are there' karaf/data/log/karaf.log
}

deliveries() {
  grep -o 'Delivered .*' karaf/data/log/karaf.log || true
}

xi_port() {
  sed -En 's/.*XI server listens on .*:([0-9]+)$/\1/p' karaf/data/log/karaf.log | tail -1
}

check_karaf() {
  local sample port container partners
  enter samples/karaf-route
  maven -DskipTests package
  sample=$PWD

  enter integration-tests/karaf
  add_scenario
  maven package dependency:copy-dependencies -DoutputDirectory=lib -Dmdep.stripVersion
  stand_in_features >stand-in.xml
  unpack_karaf
  java -XX:TieredStopAtLevel=1 -cp 'lib/*' Partners.java >partners.properties 2>partners.log &
  partners=$!
  eventually grep '^partner.ftp=' partners.properties
  cat partners.properties >>karaf/etc/system.properties
  echo "scenario.home=$PWD" >>karaf/etc/system.properties
  mkfifo keyboard
  EXTRA_JAVA_OPTS=-XX:TieredStopAtLevel=1 KARAF_EXEC=exec karaf/bin/karaf <keyboard >console.log 2>&1 &
  container=$!
  exec 3>keyboard
  eventually takes_commands

  karaf "feature:repo-add file:$PWD/stand-in.xml"
  karaf "feature:repo-add mvn:io.xiheader/camel-xiheader-karaf/$version/xml/features"
  karaf "feature:install camel-xiheader"
  karaf "system:property -p orders.password $XIHEADER_PASSWORD; system:property orders.port 0; system:property orders.deliver false"
  karaf "bundle:install -s file:$sample/target/karaf-route-1.0-SNAPSHOT.jar"

  port=$(xi_port)
  xiheader send "$sample/messages/order.xi" "http://127.0.0.1:$port/sap/xi/engine"
  xiheader send "$sample/messages/rush-order.xi" "http://127.0.0.1:$port/sap/xi/engine"
  test -z "$(deliveries)"

  # The refresh restarts the component's bundle and the route's, each with a new class loader.
  karaf "system:property orders.deliver true"
  karaf "bundle:refresh camel-xiheader"
  eventually grep 'Delivered Order_Out' karaf/data/log/karaf.log
  diff <(deliveries) - <<EOF
Delivered RushOrder_Out to EXPORT, high
Delivered Order_Out to WAREHOUSE, normal
EOF
  grep -rq '<Number>2</Number>' karaf/orders/export
  grep -rq '<Number>1</Number>' karaf/orders/warehouse

  # The other features come to a container that runs, so that the component has to be wired to them afterwards.
  karaf "bundle:uninstall karaf-route"
  karaf "feature:install camel-xiheader-mapping camel-xiheader-saxon camel-http camel-ftp"
  karaf "bundle:install -s file:$PWD/target/scenario.jar"
  scenario_job "$(xi_port)"

  echo 'system:shutdown -f' >&3
  exec 3>&-
  wait "$container"
  kill "$partners"
}
